// Stands in for buffer-crc32, of which yazl calls only this. Computed in JavaScript, the checksum is a fifth of an export to xlsx.
exports.unsigned = require('node:zlib').crc32;
