- id: snapindex
  name: snapindex
  description: Index the new commit in the background.
  entry: snapindex hook post-commit
  language: python
  # These stages have no files, and a hook without files is skipped.
  always_run: true
  pass_filenames: false
  stages: [post-commit, post-checkout, post-merge, post-rewrite]
