<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="objects" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="objects.png" width="128" height="32"/>
 <tile id="0" type="player">
  <animation>
   <frame tileid="0" duration="67"/>
   <frame tileid="1" duration="67"/>
   <frame tileid="2" duration="67"/>
   <frame tileid="3" duration="67"/>
  </animation>
 </tile>
 <tile id="4" type="walker">
  <animation>
   <frame tileid="4" duration="133"/>
   <frame tileid="5" duration="133"/>
  </animation>
 </tile>
 <tile id="6" type="hopper">
  <animation>
   <frame tileid="6" duration="333"/>
   <frame tileid="7" duration="200"/>
  </animation>
 </tile>
 <tile id="8" type="pickup">
  <animation>
   <frame tileid="8" duration="267"/>
   <frame tileid="9" duration="267"/>
   <frame tileid="10" duration="267"/>
   <frame tileid="11" duration="267"/>
  </animation>
 </tile>
 <tile id="12" type="switch"/>
</tileset>
