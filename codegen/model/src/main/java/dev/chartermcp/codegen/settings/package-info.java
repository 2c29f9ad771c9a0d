/** The variables that the server reads, which no catalogue may claim. */
@NullMarked
package dev.chartermcp.codegen.settings;

import org.jspecify.annotations.NullMarked;
