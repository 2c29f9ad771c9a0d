/** The contracts as they are published and served: self-contained schemas, tool lists and OpenAPI. */
@NullMarked
package dev.chartermcp.codegen.archive;

import org.jspecify.annotations.NullMarked;
