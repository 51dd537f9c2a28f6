<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="land" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="land.png" width="128" height="80"/>
 <tile id="0" type="path_lr"/>
 <tile id="1" type="path_lu"/>
 <tile id="2" type="path_lud"/>
 <tile id="3" type="path_r"/>
 <tile id="4" type="path_rd"/>
 <tile id="5" type="path_ru"/>
 <tile id="6" type="path_ud"/>
 <tile id="7" type="door_cave"/>
 <tile id="8" type="door_foundry"/>
 <tile id="9" type="door_glacier"/>
 <tile id="10" type="door_hut"/>
 <tile id="11" type="door_meadow"/>
 <tile id="12" type="door_river"/>
 <tile id="13" type="door_summit"/>
</tileset>
