/** Someone else's API description: read from a file or a URL, and given one form whatever its dialect. */
@NullMarked
package dev.chartermcp.codegen.description;

import org.jspecify.annotations.NullMarked;
