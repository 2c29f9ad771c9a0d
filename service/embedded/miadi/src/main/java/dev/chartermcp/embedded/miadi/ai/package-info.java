/** Prompts, passed to the configured model. */
@NullMarked
package dev.chartermcp.embedded.miadi.ai;

import org.jspecify.annotations.NullMarked;
