/** JSON and YAML read into trees that remember where each value was written. */
@NullMarked
package dev.chartermcp.codegen.source;

import org.jspecify.annotations.NullMarked;
