/** Writes first drafts: a tool, its handler, or a whole catalogue from an OpenAPI document. */
@NullMarked
package dev.chartermcp.codegen.scaffold;

import org.jspecify.annotations.NullMarked;
