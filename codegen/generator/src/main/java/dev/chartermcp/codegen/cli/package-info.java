/** The commands of charter-codegen.jar. */
@NullMarked
package dev.chartermcp.codegen.cli;

import org.jspecify.annotations.NullMarked;
