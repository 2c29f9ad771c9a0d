/** The three-way merge of a catalogue with a new draft of its API, on values alone. */
@NullMarked
package dev.chartermcp.codegen.merge;

import org.jspecify.annotations.NullMarked;
