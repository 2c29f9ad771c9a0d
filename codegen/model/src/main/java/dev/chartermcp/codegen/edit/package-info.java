/** Changes the value that a JSON or YAML file holds, and leaves the rest of its text as it was written. */
@NullMarked
package dev.chartermcp.codegen.edit;

import org.jspecify.annotations.NullMarked;
