/** Which of an API's operations get a tool. */
@NullMarked
package dev.chartermcp.codegen.choice;

import org.jspecify.annotations.NullMarked;
