/** Writes Java from the model: DTOs through jsonschema2pojo, HTTP interfaces through openapi-generator, and the rest with JavaPoet. */
@NullMarked
package dev.chartermcp.codegen.java;

import org.jspecify.annotations.NullMarked;
