package dev.chartermcp.catalogues.miadi.memory;

import dev.chartermcp.api.miadi.model.KeyList;
import dev.chartermcp.api.miadi.model.MemoryContent;
import dev.chartermcp.api.miadi.model.MemoryItems;
import dev.chartermcp.api.miadi.model.MemoryLookup;
import dev.chartermcp.api.miadi.model.MemoryMeta;
import dev.chartermcp.api.miadi.model.MemoryTtl;
import dev.chartermcp.api.miadi.model.StoreMemoryRequest;
import dev.chartermcp.api.miadi.model.StoredMemory;
import dev.chartermcp.api.miadi.tools.MiadiCollectMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiGatherMemoryValuesOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryMetaOutput;
import dev.chartermcp.api.miadi.tools.MiadiGetMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiScanKeysOutput;
import dev.chartermcp.api.miadi.tools.MiadiSearchClusterOutput;
import dev.chartermcp.api.miadi.tools.MiadiStoreMemoryInput;
import dev.chartermcp.api.miadi.tools.MiadiStoreMemoryOutput;
import dev.chartermcp.api.miadi.tools.MiadiUpdateMemoryTtlOutput;
import dev.chartermcp.api.miadi.tools.MiadiViewKeyContentOutput;
import dev.chartermcp.catalogues.miadi.LosslessMapper;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;
import org.mapstruct.MappingConstants;
import org.mapstruct.ReportingPolicy;

@Mapper(componentModel = MappingConstants.ComponentModel.SPRING, unmappedTargetPolicy = ReportingPolicy.ERROR)
interface MemoryMapper extends LosslessMapper {
    StoreMemoryRequest toRequest(MiadiStoreMemoryInput input);

    @Mapping(target = "key", ignore = true)
    @Mapping(target = "type", ignore = true)
    @Mapping(target = "value", ignore = true)
    MemoryLookup toLookup(KeyList list);

    MiadiGetMemoryOutput toGetMemory(MemoryLookup reply);

    MiadiViewKeyContentOutput toViewKeyContent(MemoryContent reply);

    MiadiGetMemoryMetaOutput toGetMemoryMeta(MemoryMeta reply);

    MiadiStoreMemoryOutput toStoreMemory(StoredMemory reply);

    MiadiUpdateMemoryTtlOutput toUpdateMemoryTtl(MemoryTtl reply);

    @Mapping(target = "more", ignore = true)
    @Mapping(target = "hint", ignore = true)
    MiadiScanKeysOutput toScanKeys(KeyList reply);

    MiadiSearchClusterOutput toSearchCluster(KeyList reply);

    @Mapping(target = "more", ignore = true)
    @Mapping(target = "hint", ignore = true)
    MiadiGatherMemoryValuesOutput toGatherMemoryValues(MemoryItems reply);

    MiadiCollectMemoryOutput toCollectMemory(MemoryItems reply);
}
