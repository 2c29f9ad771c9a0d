/** Resources, prompts, completions and tasks: what a catalogue builds on its tools. */
@NullMarked
package dev.chartermcp.server.features;

import org.jspecify.annotations.NullMarked;
