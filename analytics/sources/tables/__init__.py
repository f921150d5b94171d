"""Import tables: `finding.find_tables`, then `draft.understand`, then `draft.save`."""
