/** What is wrong with a contract, and where, as data. */
@NullMarked
package dev.chartermcp.codegen.diagnostics;

import org.jspecify.annotations.NullMarked;
