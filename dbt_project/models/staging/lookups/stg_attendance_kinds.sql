{{ word_list('attendance_kinds', ['category']) }}
