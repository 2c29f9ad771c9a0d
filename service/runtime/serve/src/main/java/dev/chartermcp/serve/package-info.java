/** The {@code serve} command: catalogues that are read as the server starts, and again when their files change. */
@NullMarked
package dev.chartermcp.serve;

import org.jspecify.annotations.NullMarked;
