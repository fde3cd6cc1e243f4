{{ word_list('exam_kinds', ['role']) }}
