<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="objects" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="objects.png" width="80" height="16"/>
 <tile id="0" type="player"/>
 <tile id="1" type="exit"/>
 <tile id="2" type="walker"/>
 <tile id="3" type="hopper"/>
 <tile id="4" type="pickup"/>
</tileset>
