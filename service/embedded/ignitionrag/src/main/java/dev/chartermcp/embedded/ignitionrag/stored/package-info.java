/** Resources that are read and written whole, kept as the JSON of their contract shape. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.stored;

import org.jspecify.annotations.NullMarked;
