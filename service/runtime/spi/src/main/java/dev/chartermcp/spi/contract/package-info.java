/** A catalogue as the generator writes it and the server reads it, with every reference resolved. */
@NullMarked
package dev.chartermcp.spi.contract;

import org.jspecify.annotations.NullMarked;
