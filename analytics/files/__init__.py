"""Reading and writing files, with no knowledge of agencies. Import from the modules, since the readers load slowly.

- `output`: `writing` and `check_output`, for every file that is written; `spreadsheets`: `to_csv` and `to_xlsx`
- `archives`: `InputFile` and `unpack`; `folders`: `walk`
- `formats`: `sheets_of`, which gives the `Sheet`s of any table; `text`, `records` and `markup` for text, JSON and XML
- `columns`, `dates`, `numbers` and `fill_down`: what headers and cells say; `questions`: what only the user can settle
"""
