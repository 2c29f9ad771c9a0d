/** Small tasks put to a model on behalf of retrieval and evaluation. */
@NullMarked
package dev.chartermcp.embedded.ignitionrag.assist;

import org.jspecify.annotations.NullMarked;
