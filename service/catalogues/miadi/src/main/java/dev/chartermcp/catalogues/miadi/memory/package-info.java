/** The memory tools. A caller sees their own keys and, under them, the shared ones. */
@NullMarked
package dev.chartermcp.catalogues.miadi.memory;

import org.jspecify.annotations.NullMarked;
