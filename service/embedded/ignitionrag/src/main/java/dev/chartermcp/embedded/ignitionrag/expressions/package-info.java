/** The three languages that a node's config may hold: Mustache, CEL and JavaScript. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.expressions;

import org.jspecify.annotations.NullMarked;
