-- For each number that a chunk's lines write, the least and the greatest move in percent, so that a page of the largest
-- moves reads few chunks. Where it is null, nothing is known, and the chunk may also lack the tag "unindexed".
ALTER TABLE feedwright.change_chunks ADD moves jsonb;
