package dev.chartermcp.catalogues.ignitionrag;

import org.mapstruct.MapperConfig;
import org.mapstruct.MappingConstants;
import org.mapstruct.ReportingPolicy;

/** Makes a contract field that no mapping fills a compile error. */
@MapperConfig(
        componentModel = MappingConstants.ComponentModel.SPRING,
        unmappedTargetPolicy = ReportingPolicy.ERROR,
        uses = NullableLists.class)
public interface StrictMapping {}
