/** The forge flag and the glyph map. */
@NullMarked
package dev.chartermcp.embedded.miadi.forge;

import org.jspecify.annotations.NullMarked;
