/** The contracts as other projects receive them: the archive, and the npm package. */
@NullMarked
package dev.chartermcp.codegen.publish;

import org.jspecify.annotations.NullMarked;
