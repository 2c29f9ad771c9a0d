/** Schemas with their references inlined, and the forms in which they are enforced and shown. */
@NullMarked
package dev.chartermcp.codegen.schema;

import org.jspecify.annotations.NullMarked;
