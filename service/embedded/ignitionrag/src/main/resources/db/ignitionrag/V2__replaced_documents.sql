-- The later document of the same name. A replaced document is not searched, also once that one is deleted.
ALTER TABLE documents ADD COLUMN replaced_by TEXT;
