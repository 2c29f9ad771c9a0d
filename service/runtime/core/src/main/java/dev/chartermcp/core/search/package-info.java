/** Finding and describing the tools of a catalogue that is too large to list. It is given only tools that may be shown. */
@NullMarked
package dev.chartermcp.core.search;

import org.jspecify.annotations.NullMarked;
