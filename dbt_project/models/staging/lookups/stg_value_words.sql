{{ word_list('value_words', ['field', 'meaning']) }}
