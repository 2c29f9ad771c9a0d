/** Charter's generator for openapi-generator, and the description that it reads. */
@NullMarked
package dev.chartermcp.codegen.openapi;

import org.jspecify.annotations.NullMarked;
