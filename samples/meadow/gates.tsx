<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="gates" tilewidth="16" tileheight="32" tilecount="9" columns="9">
 <image source="gates.png" width="144" height="32"/>
 <tile id="0" type="exit">
  <animation>
   <frame tileid="0" duration="133"/>
   <frame tileid="1" duration="133"/>
   <frame tileid="2" duration="133"/>
   <frame tileid="3" duration="133"/>
  </animation>
 </tile>
 <tile id="4" type="teleport">
  <animation>
   <frame tileid="4" duration="67"/>
   <frame tileid="5" duration="67"/>
   <frame tileid="6" duration="67"/>
   <frame tileid="7" duration="67"/>
  </animation>
 </tile>
 <tile id="8" type="door"/>
</tileset>
