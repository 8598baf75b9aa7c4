"""Routes, requests, tables and environment variables.

`catalogue` lists each language's frameworks as records. From those, `watching` tells the walker which calls to note.
Once a file's names are linked, `linking` hands it to the reader of each framework that it shows signs of.
A reader, in `routes` or `data`, gets the file as a `source.Source` and follows its expressions as `terms.Term`s.
"""
