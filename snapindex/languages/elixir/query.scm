(comment) @skip
[(quoted_content) (escape_sequence)] @fragment
(interpolation) @inner
[(list) (keywords)] @tuple
