format: jb-book
root: book/introduction
parts:
  - caption: Use it
    chapters:
      - file: book/explorer
      - file: notebooks/own_data
      - file: notebooks/own_method
  - caption: The methods
    chapters:
      - file: notebooks/data
      - file: notebooks/similarity
      - file: notebooks/global_similarity
      - file: notebooks/gstrw
      - file: notebooks/ncpmda
      - file: notebooks/evaluation
  - caption: Do the papers reproduce?
    chapters:
      - file: notebooks/reproducing_ncpmda
      - file: notebooks/reproducing_gstrw
      - file: notebooks/comparisons
      - file: notebooks/case_studies
      - file: notebooks/scorecard
  - caption: What holds without the leak?
    chapters:
      - file: notebooks/leakage
      - file: notebooks/refereeing
      - file: notebooks/blend
      - file: notebooks/leaderboard
      - file: notebooks/limit
      - file: notebooks/patients
      - file: notebooks/drug_target
  - caption: Teach it
    chapters:
      - file: book/teaching
      - file: labs/lab1_methods
      - file: labs/lab2_testing
      - file: labs/lab3_own_method
  - caption: Reference
    chapters:
      - file: book/command_line
      - file: book/files
      - file: book/names
      - file: book/api
      - file: book/glossary
      - file: book/speed
      - file: book/contributing
      - file: book/references
