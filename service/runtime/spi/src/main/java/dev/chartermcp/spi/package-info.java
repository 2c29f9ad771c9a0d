/** What a tool handler is given and what it gives back. */
@NullMarked
package dev.chartermcp.spi;

import org.jspecify.annotations.NullMarked;
