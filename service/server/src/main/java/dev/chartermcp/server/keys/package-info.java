/** Keys that this server issues, for catalogues whose backend has none. */
@NullMarked
package dev.chartermcp.server.keys;

import org.jspecify.annotations.NullMarked;
