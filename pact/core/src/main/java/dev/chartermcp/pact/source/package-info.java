/** What a pact is made from: a catalogue's examples, and the interactions that are written by hand. */
@NullMarked
package dev.chartermcp.pact.source;

import org.jspecify.annotations.NullMarked;
