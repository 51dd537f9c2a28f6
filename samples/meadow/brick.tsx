<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="brick" tilewidth="16" tileheight="16" tilecount="72" columns="12">
 <image source="brick.png" width="192" height="96"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7" type="platform"/>
 <tile id="8" type="platform"/>
 <tile id="9" type="ladder"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="spring"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="bridge"/>
 <tile id="20" type="coin"/>
 <tile id="22" type="guide_right"/>
 <tile id="23" type="guide_left"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="guide_down"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="guide_up"/>
 <tile id="31" type="guide_stop"/>
 <tile id="34" type="conveyor_right"/>
 <tile id="35" type="conveyor_left"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="hazard"/>
 <tile id="41" type="hazard"/>
 <tile id="42" type="hazard"/>
 <tile id="43" type="behind"/>
</tileset>
