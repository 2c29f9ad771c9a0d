/** Prompts, passed to the configured model. */
@NullMarked
package dev.chartermcp.local.miadi.ai;

import org.jspecify.annotations.NullMarked;
