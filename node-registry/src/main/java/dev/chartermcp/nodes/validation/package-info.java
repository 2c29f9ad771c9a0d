/** Whether a whole graph can run. */
@NullMarked
package dev.chartermcp.nodes.validation;

import org.jspecify.annotations.NullMarked;
