-- A supplier may name an item's old key in every file for months. This says that the rename is done: it is the identity
-- from which the item last came to this one, or '' after an undo.
ALTER TABLE feedwright.item_states ADD former_identity text;
