/** The forge flag and the glyph map. */
@NullMarked
package dev.chartermcp.local.miadi.forge;

import org.jspecify.annotations.NullMarked;
