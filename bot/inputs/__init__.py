"""Reading what people type and save: word lists, puzzle files, dates and colours."""
