/** SQLite files that several processes can share. */
@NullMarked
package dev.chartermcp.storage;

import org.jspecify.annotations.NullMarked;
