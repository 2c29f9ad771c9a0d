/** The commands that need no Java emitter, which both the generator's jar and the server's have. */
@NullMarked
package dev.chartermcp.codegen.commands;

import org.jspecify.annotations.NullMarked;
