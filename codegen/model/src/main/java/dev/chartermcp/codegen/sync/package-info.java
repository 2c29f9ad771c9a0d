/** Brings a catalogue's folder in step with a new version of its API's description. */
@NullMarked
package dev.chartermcp.codegen.sync;

import org.jspecify.annotations.NullMarked;
