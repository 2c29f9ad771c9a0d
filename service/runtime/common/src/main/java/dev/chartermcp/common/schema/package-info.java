/** JSON Schema checks, worded for whoever has to correct the value. */
@NullMarked
package dev.chartermcp.common.schema;

import org.jspecify.annotations.NullMarked;
