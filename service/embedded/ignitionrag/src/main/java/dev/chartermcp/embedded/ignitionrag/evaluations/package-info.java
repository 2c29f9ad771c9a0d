/** Evaluations: how well a collection's retrieval, and a model on top of it, answer a set of questions. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.evaluations;

import org.jspecify.annotations.NullMarked;
