/** The contracts as one immutable model, which lint, diff and every emitter read. */
@NullMarked
package dev.chartermcp.codegen.model;

import org.jspecify.annotations.NullMarked;
