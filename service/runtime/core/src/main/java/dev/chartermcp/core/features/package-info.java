/** Resources, prompts, completions, tasks and views: what a catalogue builds on its tools. */
@NullMarked
package dev.chartermcp.core.features;

import org.jspecify.annotations.NullMarked;
