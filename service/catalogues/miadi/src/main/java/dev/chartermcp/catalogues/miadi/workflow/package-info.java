/** The tools that take an agent's id, which names one of the caller's own agents or a shared one. */
@NullMarked
package dev.chartermcp.catalogues.miadi.workflow;

import org.jspecify.annotations.NullMarked;
