/** Small parts that several modules need. */
@NullMarked
package dev.chartermcp.common;

import org.jspecify.annotations.NullMarked;
