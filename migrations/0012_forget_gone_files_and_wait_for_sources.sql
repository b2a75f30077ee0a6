-- Since when the source has not listed this file. It is forgotten some time later.
ALTER TABLE feedwright.seen_files ADD COLUMN gone_since timestamptz;

-- The server has asked, with Retry-After, to be left alone until then.
ALTER TABLE feedwright.feed_sources ADD COLUMN quiet_until timestamptz;

-- These may stand for the first of several pages, which can stay the same while the others change.
UPDATE feedwright.feed_sources SET conditions = '{}';
